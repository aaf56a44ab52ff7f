accepted:
  permitted: [AC, WA]
accepted/{relabelled,other}.*:
  required: [WA]
