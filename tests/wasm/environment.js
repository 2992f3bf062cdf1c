// Emscripten gives a program an environment of its own. The tests are to have Node's.
Module.preRun = () => Object.assign(ENV, process.env);
