qek_tests(schemas qek::schemas qek::maps)
