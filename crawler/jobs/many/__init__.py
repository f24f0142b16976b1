"""`run`, and `audit` of several sites: on this machine's cores, or on a cluster."""
