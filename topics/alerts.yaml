# Alerts raised and withdrawn. One partition keeps them in order.
partitions: 1
follows_retention_days: false
config:
  cleanup.policy: delete
  retention.ms: -1
  retention.bytes: -1
  max.message.bytes: 16777216
