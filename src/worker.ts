import { app } from "./http/app.ts";
import type { Env } from "./http/env.ts";
import { Database } from "./store/database.ts";
import { purgeDeletedSpecs } from "./store/library.ts";

export default {
  fetch: app.fetch,

  async scheduled({ scheduledTime }: ScheduledController, env: Env): Promise<void> {
    await purgeDeletedSpecs(new Database(env.DB), new Date(scheduledTime));
  },
} satisfies ExportedHandler<Env>;
