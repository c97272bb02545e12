// Usage: node panels.js PROMETHEUS_URL [DASHBOARD_NAME...]
// Runs every panel's queries and transformations, and prints as JSON the figures that each would show.
// The views are spend, health, and the drill-down of each name.
import { readFileSync } from 'node:fs';
import { lastValueFrom } from 'rxjs';
import { grafana } from './grafana-data.js';

const [prometheus, ...names] = process.argv.slice(2);
const now = Date.now() / 1000;
const RATE_SECONDS = 60;

async function ask(path, parameters) {
  const response = await fetch(`${prometheus}/api/v1/${path}`, { method: 'POST', body: new URLSearchParams(parameters) });
  const answer = await response.json();
  if (answer.status !== 'success') {
    throw new Error(`${answer.error} in ${JSON.stringify(parameters)}`);
  }
  return answer.data;
}

function interpolate(text, variables) {
  return text.replace(/\$\{(\w+):raw\}|\$(\w+)/g, (whole, raw, plain) => variables[raw ?? plain] ?? whole);
}

// Each variable takes its default: All, or the given name, which must be among its choices.
async function variablesOf(dashboard, name) {
  const variables = { __rate_interval: `${RATE_SECONDS}s`, __rate_interval_ms: RATE_SECONDS * 1000 };
  for (const variable of dashboard.templating.list.filter(({ type }) => type === 'query')) {
    const [, selector, label] = interpolate(variable.query, variables).match(/^label_values\((.*), (\w+)\)$/);
    const choices = [...new Set((await ask('series', { 'match[]': selector })).map((labels) => labels[label]))];
    if (!variable.includeAll && !choices.includes(name)) {
      throw new Error(`${name} is not among ${choices}`);
    }
    variables[variable.name] = variable.includeAll ? (variable.allValue ?? `(${choices.join('|')})`) : name;
  }
  return variables;
}

// The shape that Grafana's Prometheus data source gives to `format: table`.
function tableFrame(result, refId, valueName) {
  const labels = [...new Set(result.flatMap(({ metric }) => Object.keys(metric).sort()))];
  const fields = [
    { name: 'Time', type: 'time', values: result.map(({ value }) => value[0] * 1000) },
    ...labels.map((name) => ({ name, type: 'string', values: result.map(({ metric }) => metric[name] ?? '') })),
    { name: valueName, type: 'number', values: result.map(({ value }) => Number(value[1])) },
  ];
  return grafana.createDataFrame({ refId, fields });
}

// A series is reduced to its last value, under its legend.
function seriesFrame({ metric, value, values }, { refId, legendFormat }) {
  const name = grafana.renderLegendFormat(legendFormat ?? 'Value', metric);
  return grafana.createDataFrame({ refId, fields: [{ name, type: 'number', values: [Number((value ?? values.at(-1))[1])] }] });
}

async function framesOf(target, panel, variables) {
  const query = interpolate(target.expr, variables);
  const { result } = await (target.range
    ? ask('query_range', { query, start: now - 60, end: now, step: 5 })
    : ask('query', { query, time: now }));
  return target.format === 'table'
    ? [tableFrame(result, target.refId, panel.targets.length > 1 ? `Value #${target.refId}` : 'Value')]
    : result.map((series) => seriesFrame(series, target));
}

// Names each number by its row's text and its column, as in "2026-10-01 | Spend". A row of text alone counts as 1.
function figuresOf(frame) {
  const texts = frame.fields.filter(({ type }) => type === 'string');
  const numbers = frame.fields.filter(({ type }) => type !== 'string');
  return Array.from({ length: frame.length }, (_, row) => {
    const key = texts.map(({ values }) => values[row]);
    return numbers.length === 0
      ? [[key.join(' | '), 1]]
      : numbers
          .filter(({ values }) => values[row] != null)
          .map((field) => [[...key, grafana.getFieldDisplayName(field, frame)].join(' | '), field.values[row]]);
  }).flat();
}

async function shownBy(panel, variables) {
  const frames = (await Promise.all(panel.targets.map((target) => framesOf(target, panel, variables)))).flat();
  const shown = await lastValueFrom(grafana.transformDataFrame(panel.transformations ?? [], frames));
  const { xField } = panel.options;
  if (xField && shown.some((frame) => frame.length && grafana.getFieldDisplayName(frame.fields[0], frame) !== xField)) {
    throw new Error(`${panel.title} has no column ${xField}`);
  }
  return Object.fromEntries(shown.flatMap(figuresOf));
}

async function view(file, name) {
  const dashboard = JSON.parse(readFileSync(new URL(`../dashboards/${file}.json`, import.meta.url), 'utf8'));
  const variables = await variablesOf(dashboard, name);
  const panels = dashboard.panels.map(async (panel) => [panel.title, await shownBy(panel, variables)]);
  return [name ?? file, Object.fromEntries(await Promise.all(panels))];
}

const views = await Promise.all([view('spend'), view('health'), ...names.map((name) => view('dashboard', name))]);
console.log(JSON.stringify(Object.fromEntries(views)));
