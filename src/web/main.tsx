import { render } from "preact";
import { followAddress } from "./app/address.ts";
import { App } from "./app/app.tsx";

followAddress();
const root = document.getElementById("app");
if (root) render(<App />, root);
