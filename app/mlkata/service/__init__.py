"""What a learner or instructor does: schedule, grade, record, give the next hint."""
