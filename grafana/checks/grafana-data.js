// Loads @grafana/data, which expects a browser, and registers its transformations as Grafana does at startup.
import { createRequire } from 'node:module';
import { JSDOM } from 'jsdom';

const { window } = new JSDOM('', { url: 'http://localhost/' });
globalThis.window = window;
for (const name of ['document', 'navigator', 'localStorage', 'Element', 'HTMLElement', 'CustomEvent', 'devicePixelRatio']) {
  globalThis[name] ??= window[name];
}
globalThis.matchMedia = window.matchMedia = () => ({ addEventListener() {}, removeEventListener() {} });
globalThis.dispatchEvent = (event) => window.dispatchEvent(event);

export const grafana = createRequire(import.meta.url)('@grafana/data');

grafana.standardTransformersRegistry.setInit(() =>
  [...new Set(Object.values(grafana.standardTransformers))].map((transformer) => ({
    id: transformer.id,
    name: transformer.name,
    defaultOptions: transformer.defaultOptions,
    transformation: async () => transformer,
  })),
);
