qek_tests(import qek::import qek::maps)
