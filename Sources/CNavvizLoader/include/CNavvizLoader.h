// This target has no interface: it only runs a constructor.
