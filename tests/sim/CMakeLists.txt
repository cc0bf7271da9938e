qek_tests(sim qek::sim qek::schemas)
