target_sources(simdlife_io PRIVATE
  apgcode.cpp
  drawing.cpp
  life105.cpp
  life106.cpp
  lines.cpp
  mc.cpp
  mc_writer.cpp
  pattern_builder.cpp
  plaintext.cpp
  rle.cpp
  rle_header.cpp
  rle_search.cpp)
