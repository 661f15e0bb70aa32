import { readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { icon } from "./scripts/icons.mjs";
import { licences } from "./scripts/licences.mjs";

const engine = JSON.parse(readFileSync("built/engine.json", "utf8"));
const ICONS = [180, 192, 512];

const rest = {
  name: "upcard",
  transformIndexHtml: (page) =>
    page.replace("<!-- drawings -->", readFileSync("src/drawing/drawings.svg", "utf8")),
  generateBundle() {
    const emit = (fileName, source) => this.emitFile({ type: "asset", fileName, source });
    for (const name of Object.keys(engine.sizes)) emit(name, readFileSync(`built/${name}`));
    for (const size of ICONS) emit(`icon-${size}.png`, icon(size));
    emit("licences.txt", licences());
  },
};

export default defineConfig({
  base: "./",
  publicDir: false,
  define: { ENGINE: JSON.stringify(engine) },
  worker: { format: "es" },
  build: {
    target: ["chrome111", "safari16.4", "firefox115"],
    modulePreload: false,
    reportCompressedSize: false,
  },
  plugins: [
    rest,
    VitePWA({
      injectRegister: false,
      manifest: {
        name: "upcard",
        short_name: "upcard",
        description: "The score pad and referee for Five Crowns and Shanghai Rummy",
        display: "standalone",
        theme_color: "#0f4435",
        background_color: "#f5f1e8",
        icons: [192, 512].flatMap((size) =>
          ["any", "maskable"].map((purpose) => ({
            src: `icon-${size}.png`,
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      },
      // A new release waits until every tab of the old one is closed, so that it never interrupts a game.
      workbox: {
        globPatterns: ["**/*"],
        dontCacheBustURLsMatching: /^(assets|engine)\//,
        maximumFileSizeToCacheInBytes: 20_000_000,
        navigateFallback: null,
        inlineWorkboxRuntime: true,
        clientsClaim: true,
        skipWaiting: false,
      },
    }),
  ],
});
