qek_tests(tools qek::sim)
