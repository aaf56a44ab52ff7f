output_validator_args: ["{{word}}"]
