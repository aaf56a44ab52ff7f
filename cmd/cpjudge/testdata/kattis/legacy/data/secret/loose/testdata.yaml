output_validator_flags: float_tolerance 0.1
