import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [viteSingleFile()],
  assetsInclude: ["**/*.gz"],
  // A page that is opened from disk may not start a worker that is a module.
  worker: { format: "iife" },
  build: { modulePreload: false, chunkSizeWarningLimit: 4000 },
});
