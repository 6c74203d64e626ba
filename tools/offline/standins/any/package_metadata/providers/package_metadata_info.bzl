"""Stand-in: no target provides this."""

PackageMetadataInfo = provider(doc = "Never instantiated.", fields = [])
