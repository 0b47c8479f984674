#include "cluster.hpp"

#include <cstdlib>
#include <list>

#include "cli/console.hpp"

#ifdef INTRIGUE_MPI
#include <mpi.h>
#endif

namespace intrigue::sweep {

#ifdef INTRIGUE_MPI
namespace {

class MpiCluster final : public Cluster {
 public:
  MpiCluster() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
  }

  void send(Message message) override {
    auto& [bytes, request] = outbox_.emplace_back(std::move(message.bytes), MPI_REQUEST_NULL);
    MPI_Isend(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, message.rank, 0, MPI_COMM_WORLD, &request);
  }

  std::optional<Message> receive() override {
    outbox_.remove_if([](auto& sending) {
      int sent = 0;
      MPI_Test(&sending.second, &sent, MPI_STATUS_IGNORE);
      return sent != 0;
    });
    int arrived = 0;
    MPI_Status status{};
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return {};
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    Message message{status.MPI_SOURCE, std::vector<std::uint8_t>(static_cast<std::size_t>(count))};
    MPI_Recv(message.bytes.data(), count, MPI_BYTE, message.rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
  }

  void leave() override {
    for (auto& [bytes, request] : outbox_) MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
  }

 private:
  std::list<std::pair<std::vector<std::uint8_t>, MPI_Request>> outbox_;
};

}  // namespace
#endif

bool under_mpirun() { return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr; }

std::unique_ptr<Cluster> join_cluster() {
  // Started alone, Open MPI would launch a daemon and listen on the network.
  if (!under_mpirun()) return std::make_unique<Cluster>();
#ifdef INTRIGUE_MPI
  return std::make_unique<MpiCluster>();
#else
  throw cli::bad_usage("this program was built without MPI.", "Install Open MPI and build again, or leave out mpirun.");
#endif
}

}  // namespace intrigue::sweep
