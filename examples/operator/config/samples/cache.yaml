# A small cache.
apiVersion: cache.example.com/v1
kind: Cache
metadata:
  name: sessions
spec:
  eviction: LRU
  replicas: 3
  minReady: 2
