import { app } from "./http/app.ts";
import type { Env } from "./http/env.ts";
import { readSettings } from "./shared/settings.ts";
import { Database } from "./store/database.ts";
import { purgeDeletedSpecs } from "./store/library.ts";
import { prunePlans } from "./store/plan.ts";

export default {
  fetch: app.fetch,

  async scheduled({ scheduledTime }: ScheduledController, env: Env): Promise<void> {
    await purgeDeletedSpecs(new Database(env.DB), new Date(scheduledTime));
    await prunePlans(new Database(env.DB), readSettings(env), new Date(scheduledTime));
  },
} satisfies ExportedHandler<Env>;
