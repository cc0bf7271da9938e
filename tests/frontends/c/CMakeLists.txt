qek_tests(c_api qek::c qek::host)
