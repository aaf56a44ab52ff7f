problem_format_version: 2025-09
type: scoring
name: {en: Sum}
limits: {time_limit: 1.5}
constants: {word: seven}
