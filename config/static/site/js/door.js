/** Who may join this site. A page offers nothing that the host has closed. */

const { signUp } = document.documentElement.dataset;

export const isOpenToAll = signUp === "open";
export const maySignUp = signUp !== "closed";
