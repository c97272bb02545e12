# The demo's configuration. docs/configuration.md lists every setting.
timezone: UTC

warehouses:
  - name: main
    engine: generic
    rates:
      - {per_tib: 5.00, minimum_bytes: 10MiB}
    tables:
      - name: app_events
        blocks: blocks.csv
        partition_by: event_date
        cluster_by: [store_id]
        derived: {event_date: DATE(event_time)}

tiles:
  - {dashboard: Store live ops, tile: Orders today by store, uses: [store_id, event_type, amount]}
  - {dashboard: Store live ops, tile: Latest 100 events, uses: [event_time, store_id, event_type, amount]}

budgets:
  - {name: daily, each: dashboard, period: day, limit: 10.00, thresholds: [50, 75, 100]}
