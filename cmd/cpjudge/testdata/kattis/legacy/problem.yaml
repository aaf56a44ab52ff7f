name: "Sum\nexec touch ran"
validator_flags: case_sensitive
