target_sources(simdlife_io PRIVATE
  action.cpp
  canvas.cpp
  frame.cpp
  gif.cpp
  png.cpp
  png_decoder.cpp
  png_ground.cpp
  png_reader.cpp)
