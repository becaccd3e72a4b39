import { Store } from "./store.ts";

export const PAGES = { workbench: "Workbench", library: "Library", plan: "Plan", account: "Account" } as const;
export type PageName = keyof typeof PAGES;

export const currentPage = new Store<PageName>("workbench");

export function goTo(page: PageName): void {
  if (page === currentPage.value) return;
  history.pushState(null, "", `#${page}`);
  currentPage.set(page);
  scrollTo(0, 0);
}
