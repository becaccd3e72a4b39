// What the tests need on a fresh clone: the dependencies and the built dashboard.
import { install } from "./lib/install.mjs";

install();
await import("./build-web.mjs");
