apiVersion: v2
name: cache
description: The Cache CRD. //config:shipped writes crds/.
version: 0.1.0
