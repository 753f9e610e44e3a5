/** Sends the practice page's form, so that a link to the page needs no second click. */

document.querySelector("main form")?.querySelector("button")?.click();
