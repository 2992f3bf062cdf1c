// The simdlife-mpi command. Every error reaches every rank, and rank 0 reports it.
#include <new>
#include <stdexcept>

#include <simdlife/io/output_file.hpp>
#include <simdlife/mpi.hpp>
#include <simdlife/tuning.hpp>

#include "board_file.hpp"
#include "output.hpp"
#include "request.hpp"
#include "signals.hpp"
#include "summary.hpp"

namespace simdlife::cli {
namespace {

constexpr int failure = 1;
constexpr int bad_input = 2;

// A trial, so that an output which some rank cannot reach is found before the run.
void check_shared_output(const Team& team, const RunArguments& run) {
  team.together([&] {
    if (team.rank() != 0) return;
    const std::string& path = run.output.path;
    if (io::OutputFile::is_stream(path)) {
      throw std::invalid_argument("ranks cannot share " + path + ": -o needs a regular file");
    }
    check_output(run.output);
    if (run.stats) check_apart(path, "-");
  });
  Results trial;
  open_shared(team, run.output.path, trial);
}

// The population and bounding box of the whole board.
Summary survey(const Team& team, const Band& band) {
  Rect mine = bounding_box(band.cells).value_or(Rect{});
  mine.y += band.first_row;
  Summary summary;
  for (const std::uint64_t count : team.gather(population(band.cells))) summary.population += count;
  for (const Rect& box : team.gather(mine)) {
    if (box.width != 0) summary.bounding_box = unite(summary.bounding_box, box);
  }
  return summary;
}

void execute(const Team& team, const Message& message) {
  if (team.rank() == 0) print(message.text);
}

void execute(const Team& team, const RunArguments& run) {
  Backend backend{};
  team.together([&] {
    static_cast<void>(Tuning::active());  // refuses a bad profile before the input is read
    backend = chosen_backend(run.how.backend);
  });
  if (run.writes_cells()) check_shared_output(team, run);
  Band band = read_band(team, run);

  const Options options{.rule = run.read.rule.value_or(Rule()),
                        .edge = run.read.edge.value_or(Edge::dead),
                        .backend = backend,
                        .threads = run.how.threads,
                        .algorithm = run.how.algorithm};
  const double start = MPI_Wtime();
  mpi::evolve(band.cells, run.generations, team.communicator(), options);
  const double seconds = MPI_Wtime() - start;

  Results results;
  if (run.writes_cells()) write_band(team, band, run.output.path, results);
  std::string report;
  if (run.stats) {
    Summary summary = survey(team, band);
    summary.generation = run.generations;
    summary.rule = options.rule;
    summary.backend = to_string(backend);
    summary.seconds = seconds;
    if (team.rank() == 0) report = to_json(summary);
  }
  team.together([&] { results.commit(report); });
}

int exit_status(int argc, const char* const* argv) {
  const Team team(MPI_COMM_WORLD);
  const auto report = [&](const char* cause, int status) {
    if (team.rank() == 0) say(std::string("simdlife-mpi: ") + cause);
    return status;
  };
  try {
    Request request;
    team.together([&] { request = parse_request(argc, argv); });
    std::visit([&](const auto& what) { execute(team, what); }, request);
    return 0;
  } catch (const std::invalid_argument& error) {
    return report(explain(error).c_str(), bad_input);
  } catch (const std::bad_alloc&) {
    return report("out of memory", failure);
  } catch (const std::exception& error) {
    return report(error.what(), failure);
  }
}

}  // namespace
}  // namespace simdlife::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): MPI is running
  simdlife::cli::handle_signals_of_rank();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const int status = simdlife::cli::exit_status(argc, argv);
  // The launcher ends all ranks once one fails, so none may leave before the message is out.
  MPI_Barrier(MPI_COMM_WORLD);
  MPI_Finalize();
  return status;
}
