qek_tests(mesh qek::mesh qek::maps)
