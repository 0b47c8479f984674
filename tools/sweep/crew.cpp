#include "crew.hpp"

#include <future>
#include <list>
#include <nlohmann/json.hpp>
#include <thread>

#include "cli/console.hpp"

namespace intrigue::sweep {
namespace {

using Json = nlohmann::json;
using Report = std::pair<std::size_t, Fields>;

/// MPI has no wait that leaves the core free, so the main thread polls.
void rest() { std::this_thread::sleep_for(std::chrono::milliseconds(1)); }

/// The cells running in this process. Only destruction cancels them, so a cancelled cell is never reported.
class Running {
 public:
  ~Running() { cancel_ = true; }

  void start(std::size_t number, const Cell& cell) {
    reports_.push_back(std::async(std::launch::async, [=, this] { return Report(number, run(cell, cancel_)); }));
  }

  std::optional<Report> take_finished() {
    for (auto at = reports_.begin(); at != reports_.end(); ++at) {
      if (at->wait_for(std::chrono::seconds(0)) != std::future_status::ready) continue;
      Report report = at->get();
      reports_.erase(at);
      return report;
    }
    return {};
  }

 private:
  std::atomic<bool> cancel_ = false;
  std::list<std::future<Report>> reports_;
};

}  // namespace

bool lead(Cluster& cluster, const std::vector<Cell>& cells, std::size_t jobs,
          const std::function<void(const Cell&, const Fields&)>& finished) {
  Running running;
  std::size_t next = 0;
  const auto hand_to = [&](int rank) {
    if (next == cells.size() || cli::interrupted()) return;
    const Cell& cell = cells[next];
    if (rank == 0) return running.start(next++, cell);
    cluster.send({rank, Json::to_cbor(Json::array({next++, cell.source->name, cell.source->text, cell.settings}))});
  };
  for (std::size_t job = 0; job < jobs; ++job) {
    for (int rank = 0; rank < cluster.size; ++rank) hand_to(rank);
  }
  for (std::size_t done = 0; done < cells.size();) {
    const auto accept = [&](const Report& report, int rank) {
      finished(cells.at(report.first), report.second);
      ++done;
      hand_to(rank);
    };
    const std::size_t before = done;
    if (const auto report = running.take_finished()) accept(*report, 0);
    if (const auto message = cluster.receive()) accept(Json::from_cbor(message->bytes).get<Report>(), message->rank);
    if (done > before) continue;
    if (cli::interrupted()) return false;
    rest();
  }
  for (int rank = 1; rank < cluster.size; ++rank) cluster.send({rank});
  return true;
}

bool follow(Cluster& cluster) {
  Running running;
  while (!cli::interrupted()) {
    if (const auto report = running.take_finished()) {
      cluster.send({0, Json::to_cbor(Json(*report))});
    } else if (const auto message = cluster.receive()) {
      if (message->bytes.empty()) return true;
      const Json order = Json::from_cbor(message->bytes);
      running.start(order[0], {std::make_shared<const Source>(Source{order[1], order[2]}), order[3].get<Fields>()});
    } else {
      rest();
    }
  }
  return false;
}

}  // namespace intrigue::sweep
