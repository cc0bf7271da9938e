qek_tests(world qek::sim)
