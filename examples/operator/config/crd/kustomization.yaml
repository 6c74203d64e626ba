# //config:shipped writes bases/.
resources:
  - bases/cache.example.com_caches.yaml
