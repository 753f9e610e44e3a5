# Every server reports the site's figures, so `max` takes them once. See docs/monitoring.md.
groups:
  - name: mini101
    rules:
      - alert: ServerDown
        expr: up{job="mini101"} == 0
        for: 2m
        annotations: {summary: "{{ $labels.instance }} does not answer"}
      - alert: SourceDown
        expr: mini101_server_can_read == 0
        for: 1m
        annotations: {summary: "{{ $labels.instance }} cannot read its {{ $labels.source }}"}
      - alert: MovesSlow
        expr: histogram_quantile(0.99, rate(mini101_server_move_seconds_bucket[5m])) > 0.5
        for: 10m
        annotations: {summary: "On {{ $labels.instance }}, one move in 100 takes over half a second"}
      - alert: DiskNearlyFull
        expr: mini101_server_disk_free_bytes < 2 ^ 30
        annotations: {summary: "{{ $labels.instance }} has less than 1 GB free"}
      - alert: MatchParked
        expr: max(mini101_parked_matches) > 0
        annotations: {summary: "A match stands still, since its log cannot be read"}
      - alert: TasksPilingUp
        expr: max(mini101_broker_tasks) > 100 or mini101_server_tasks > 100
        for: 5m
        annotations: {summary: "Tasks are piling up. Is the worker running?"}
      - alert: OutboxLate
        expr: max by (outbox) (mini101_outbox_oldest_seconds) > 300
        annotations: {summary: "A row of {{ $labels.outbox }} has waited for over five minutes"}
      - alert: StaffNeeded
        expr: max(mini101_open_reports + mini101_open_cases) > 0
        for: 1d
        annotations: {summary: "Reports or fair-play cases have been open for a day"}
