// What the workbench can do without, fetched as one piece when it is first wanted.
export { Account as account } from "../account/account.tsx";
export { Library as library } from "../library/library.tsx";
export { planDraft } from "../plan/add-dialog.tsx";
export { Plan as plan } from "../plan/plan.tsx";
