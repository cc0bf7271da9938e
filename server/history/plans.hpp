#pragma once

#include "server/history/log_chain.hpp"

// What host::MapHistory answers about rollbacks, worked out from a chain that has caught up.
namespace qek::history {

// Each of a rollback's changes lists its authors.
inline constexpr size_t kMaxRollbackAuthors = 1024;

Result<host::RollbackPlan> plan_rollback(const LogChain& chain, const host::RollbackJob& job);

Result<host::RollbackPlan> plan_reversal(const LogChain& chain, std::optional<uint64_t> id,
                                         RollbackDirection direction);

}  // namespace qek::history
