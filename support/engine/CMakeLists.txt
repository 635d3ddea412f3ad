wavesel_layer(engine USES mir SOURCES
  AccessBuilder.cpp
  Combiner.cpp
  Matcher.cpp
  Remarks.cpp
  RuleBuilder.cpp
  Statistics.cpp
)
