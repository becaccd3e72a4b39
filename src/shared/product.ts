import { version } from "../../package.json";

export const PRODUCT = { name: "wattsmith", title: "Wattsmith", version } as const;
