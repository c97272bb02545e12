// Usage: node schema.js DASHBOARD.json...
// Prints, as JSON, what Grafana's own types find wrong with each file.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import Ajv from 'ajv';
import { createGenerator } from 'ts-json-schema-generator';
import { grafana } from './grafana-data.js';

const generator = createGenerator({
  path: fileURLToPath(new URL('types.ts', import.meta.url)),
  tsconfig: fileURLToPath(new URL('tsconfig.json', import.meta.url)),
  expose: 'none',
  jsDoc: 'none',
  skipTypeCheck: true,
});
const ajv = new Ajv({ allErrors: true, strict: false });
const validators = {};

function violations(type, value, place) {
  const validate = (validators[type] ??= ajv.compile(generator.createSchema(type)));
  return validate(value)
    ? []
    : validate.errors.map((error) => `${place}${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
}

function withOverride(defaults, { id, value }) {
  const [key, customKey] = id.split('.');
  return { ...defaults, [key]: customKey ? { ...defaults[key], [customKey]: value } : value };
}

// The Dashboard type leaves a panel's options, its custom field settings, overrides, units and transformations open.
function panelProblems({ type, title, options, transformations = [], fieldConfig: { defaults, overrides } }) {
  const fields = [defaults, ...overrides.map(({ properties }) => properties.reduce(withOverride, defaults))];
  return [
    ...violations(`${type}Options`, options, `${title}: options`),
    ...transformations
      .filter(({ id }) => !grafana.standardTransformersRegistry.getIfExists(id))
      .map(({ id }) => `${title}: unknown transformation ${id}`),
    ...fields.flatMap((field) => [
      ...violations('field', field, `${title}: field`),
      ...(field.custom ? violations(`${type}Field`, field.custom, `${title}: custom`) : []),
      ...(field.unit in grafana.getValueFormatterIndex() ? [] : [`${title}: unknown unit ${field.unit}`]),
    ]),
  ];
}

function problems(file) {
  const dashboard = JSON.parse(readFileSync(file, 'utf8'));
  return [...violations('dashboard', dashboard, 'dashboard'), ...dashboard.panels.flatMap(panelProblems)];
}

console.log(JSON.stringify(Object.fromEntries(process.argv.slice(2).map((file) => [basename(file), problems(file)]))));
