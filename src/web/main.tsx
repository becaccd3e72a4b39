import { render } from "preact";
import { followAddress } from "./app/address.ts";
import { App } from "./app/app.tsx";
import { prefetchOnFirstUse } from "./app/prefetch.ts";

followAddress();
prefetchOnFirstUse();
const root = document.getElementById("app");
if (root) render(<App />, root);
