# Prometheus rules for any provider on crossplane-runtime. See docs/platforms.md.
groups:
- name: crossplane-provider
  rules:
  - alert: ResourcesNotSynced
    expr: crossplane_managed_resource_exists - crossplane_managed_resource_synced > 0
    for: 10m
    annotations:
      summary: "{{ $value }} of {{ $labels.gvk }} report an error, or are paused."
  - alert: ResourcesNotReady
    expr: crossplane_managed_resource_exists - crossplane_managed_resource_ready > 0
    for: 1h
    annotations:
      summary: "{{ $value }} of {{ $labels.gvk }} are not Ready."
  - alert: ProviderForbidden
    expr: increase(rest_client_requests_total{job="provider", code="403"}[5m]) > 0
    for: 10m
    annotations:
      summary: The API server refuses the provider's requests, as a terminating namespace does.
  - alert: ProviderDown
    expr: up{job="provider"} == 0 or changes(process_start_time_seconds{job="provider"}[15m]) > 2
    for: 5m
    annotations:
      summary: The provider is down or keeps restarting, so its resources' conditions are out of date.
  - alert: ProviderWorkersBusy
    expr: controller_runtime_active_workers{job="provider"} >= controller_runtime_max_concurrent_reconciles
    for: 10m
    annotations:
      summary: "Each worker of {{ $labels.controller }} is busy, so its other resources wait."
