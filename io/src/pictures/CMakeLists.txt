target_sources(simdlife_io PRIVATE
  canvas.cpp
  gif.cpp
  png.cpp
  png_reader.cpp)
