qek_tests(sim qek::sim)
