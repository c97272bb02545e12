// The types that schema.js checks against, named after each panel's `type`.
import type { Dashboard, FieldConfig } from '@grafana/schema';
import type * as barchart from '@grafana/schema/dist/esm/raw/composable/barchart/panelcfg/x/BarChartPanelCfg_types.gen';
import type * as bargauge from '@grafana/schema/dist/esm/raw/composable/bargauge/panelcfg/x/BarGaugePanelCfg_types.gen';
import type * as stat from '@grafana/schema/dist/esm/raw/composable/stat/panelcfg/x/StatPanelCfg_types.gen';
import type * as table from '@grafana/schema/dist/esm/raw/composable/table/panelcfg/x/TablePanelCfg_types.gen';
import type * as timeseries from '@grafana/schema/dist/esm/raw/composable/timeseries/panelcfg/x/TimeSeriesPanelCfg_types.gen';

export type dashboard = Dashboard;
export type field = FieldConfig;
export type barchartOptions = barchart.Options;
export type barchartField = barchart.FieldConfig;
export type bargaugeOptions = bargauge.Options;
export type statOptions = stat.Options;
export type tableOptions = table.Options;
export type tableField = table.FieldConfig;
export type timeseriesOptions = timeseries.Options;
export type timeseriesField = timeseries.FieldConfig;
