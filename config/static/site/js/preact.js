/** The vendored Preact 10.29.8. Its types come from the same version in .ci/package.json. */

export { Component, createRef, Fragment, h, render } from "../vendor/preact/preact.module.js";
