qek_tests(schemas qek::schemas)
