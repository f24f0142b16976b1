"""From files, however faulty, to their entries and their defects."""
