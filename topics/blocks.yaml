# Tables' snapshots. One partition, so that a commit record always follows its chunks.
partitions: 1
follows_retention_days: false
config:
  cleanup.policy: compact
  max.message.bytes: 16777216
