// main.cpp: the `intrigue-sweep` program, which runs the cells of a grid that its output does not hold yet.
#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <thread>

#include "cli/console.hpp"
#include "crew.hpp"
#include "grid.hpp"
#include "results.hpp"

namespace intrigue::sweep {
namespace {

using cli::Exit;

constexpr std::size_t most_jobs = 4096;

struct Arguments {
  std::string grid;
  std::string output;
  std::size_t jobs = under_mpirun() ? 1 : std::max(1U, std::thread::hardware_concurrency());
};

/// Shown only on a terminal, and wiped at the end.
class ProgressBar {
 public:
  ProgressBar(std::size_t done, std::size_t total) : done_(done), total_(total) { draw(); }
  ~ProgressBar() {
    if (shown_) cli::tell("\r\x1b[K");
  }
  void advance() {
    ++done_;
    draw();
  }

 private:
  void draw() const {
    constexpr std::size_t width = 30;
    if (!shown_) return;
    cli::tell(fmt::format("\r[{:<{}}] {} of {} cells. Ctrl-C stops.", std::string(done_ * width / total_, '#'), width,
                          done_, total_));
  }

  std::size_t done_;
  std::size_t total_;
  bool shown_ = cli::errors_go_to_terminal();
};

Exit sweep(const Arguments& arguments) {
  const std::unique_ptr<Cluster> cluster = join_cluster();
  if (cluster->rank != 0) {
    if (!follow(*cluster)) return Exit::gave_up;
    cluster->leave();
    return Exit::success;
  }
  const std::vector<Cell> cells = read_grid(arguments.grid);
  Results results(arguments.output);
  std::vector<Cell> left;
  std::ranges::copy_if(cells, std::back_inserter(left), [&](const Cell& cell) { return results.status(cell).empty(); });
  const std::size_t kept = cells.size() - left.size();

  std::optional<ProgressBar> bar(std::in_place, kept, cells.size());
  const bool complete = lead(*cluster, left, arguments.jobs, [&](const Cell& cell, const Fields& fields) {
    results.add(cell, fields);
    bar->advance();
  });
  bar.reset();
  if (!complete) {
    cli::tell("Gave up: interrupted. The same command goes on from here.\n");
    return Exit::gave_up;
  }

  std::map<std::string, std::size_t> statuses;
  for (const Cell& cell : cells) ++statuses[results.status(cell)];
  const std::size_t others = std::move(results).sort(cells);
  cluster->leave();
  std::string summary = fmt::format("Cells: {} run, {} kept from before.", left.size(), kept);
  for (const auto& [status, count] : statuses) summary += fmt::format(" {}: {}.", status, count);
  if (others > 0) summary += fmt::format("\nRows outside this grid, kept at the end of the file: {}.", others);
  cli::print(summary + '\n');
  if (statuses.contains("error")) throw cli::bad_usage("a problem broke while running.", "See the column \"message\".");
  return Exit::success;
}

Exit run_program(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Runs a grid of problems, limits and belief models. Run it again to resume.", "intrigue-sweep");
  app.add_option("GRID", arguments.grid, "The grid, as JSON")->required();
  app.add_option("--output", arguments.output, "The CSV file, with a row for each cell")->required();
  app.add_option("--jobs", arguments.jobs, "Cells at a time (default: one a core; under mpirun, one a rank)")
      ->check(CLI::Range(std::size_t{1}, most_jobs));
  app.footer(R"(Example grid:
  {"problems": ["heist.story", {"generate": {"agents": [4, 8]}}], "beliefs": ["history", "state-graph"]}

Exit status: 0 every cell has its row, 2 bad input, 3 interrupted.)");
  try {
    app.parse(argc, argv);
    return sweep(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::success : Exit::bad_input;
  } catch (const cli::BadInput& bad) {
    if (!cli::interrupted()) {
      cli::tell(bad.diagnostics);
      return Exit::bad_input;
    }
    cli::tell("Gave up: interrupted.\n");
  } catch (const std::filesystem::filesystem_error& error) {
    cli::tell(cli::bad_usage(error.what()).diagnostics);
    return Exit::bad_input;
  } catch (const std::exception& error) {
    cli::tell(fmt::format("Gave up: {}. If memory or threads ran out, try fewer --jobs.\n", error.what()));
  }
  return Exit::gave_up;
}

}  // namespace
}  // namespace intrigue::sweep

int main(int argc, char** argv) {
  intrigue::cli::catch_signals();
  return static_cast<int>(intrigue::sweep::run_program(argc, argv));
}
