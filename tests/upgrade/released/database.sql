BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_keys (
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	PRIMARY KEY (name), 
	UNIQUE (digest)
);
INSERT INTO "api_keys" VALUES('lecturer','19baaa104b019b2cb29524acd85f6e4549af18b0aff8649d400ee48de5130014','2027-01-04 15:26:13.693892',NULL);
INSERT INTO "api_keys" VALUES('former','df6159b8ff7834496effd0fea0c0fca32af02597dbc9eed4ff28345fb72e1909','2027-01-04 15:26:14.042790','2027-01-04 15:26:14.313217');
CREATE TABLE assigned (
	assignment_id TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	points DOUBLE NOT NULL, 
	PRIMARY KEY (assignment_id, problem), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "assigned" VALUES('e7accdc3e37864ad1627147ac79c8f30','mse',0,10.0);
INSERT INTO "assigned" VALUES('c3744259f0e470c867656acb5160f88f','exam',0,46.0);
INSERT INTO "assigned" VALUES('51931343c10b31ecba547e08cf62af46','mse',0,5.0);
CREATE TABLE assignments (
	id TEXT NOT NULL, 
	class_id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	due DATETIME NOT NULL, 
	zone TEXT NOT NULL, 
	released BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES('e7accdc3e37864ad1627147ac79c8f30','2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','Week 1','2999-01-01 12:00:00.000000','Europe/London',0);
INSERT INTO "assignments" VALUES('c3744259f0e470c867656acb5160f88f','2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','Midterm','2001-01-01 12:00:00.000000','Europe/London',0);
INSERT INTO "assignments" VALUES('51931343c10b31ecba547e08cf62af46','7ae271e789063cecf8643155bc2cbb83','Week 1','2999-01-01 12:00:00.000000','Europe/London',0);
CREATE TABLE batches (
	id TEXT NOT NULL, 
	key_name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	total INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(key_name) REFERENCES api_keys (name)
);
INSERT INTO "batches" VALUES('9756772efda6d82f7259f2b396d59ffe','lecturer','1dfef93d3121e199b62422ef11fd2687828d74c355b85cd041cdad45472bafda',1,'2027-01-04 15:26:15.834164');
INSERT INTO "batches" VALUES('b24794e2d4b55ff23471c9972f601f07','lecturer','b846c6951aaa2dbeaa3c0d4b9471fcd8f62c063adfac0783a304163c280f0d98',4,'2027-01-04 15:26:16.061993');
CREATE TABLE classes (
	id TEXT NOT NULL, 
	name TEXT NOT NULL, 
	join_token TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (join_token)
);
INSERT INTO "classes" VALUES('2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','Class A','0e52a79f394df462aec52531ca87e30c');
INSERT INTO "classes" VALUES('7ae271e789063cecf8643155bc2cbb83','Class B',NULL);
CREATE TABLE earlier_verdicts (
	submission_id TEXT NOT NULL, 
	replaced_at DATETIME NOT NULL, 
	verdict TEXT NOT NULL, 
	PRIMARY KEY (submission_id, replaced_at), 
	FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "earlier_verdicts" VALUES('859939241338f989ee98381e23f5695e','2027-01-04 15:26:15.838607','{"problem":"exam","problem_version":"03b4e3234d85293c","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"859939241338f989ee98381e23f5695e","learner":"student-9a2fb1d8b3f5346766e655c0","created_at":"2027-01-04T15:26:15.757480Z","file":null}');
INSERT INTO "earlier_verdicts" VALUES('1d67c96fe7fe1ea8bdc7d1aea2c0db4c','2027-01-04 15:26:15.846606','{"problem":"exam","problem_version":"03b4e3234d85293c","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"1d67c96fe7fe1ea8bdc7d1aea2c0db4c","learner":"student-4ea4edf0786b0ce4c02d2fa5","created_at":"2027-01-04T15:26:15.795172Z","file":null}');
CREATE TABLE extensions (
	assignment_id TEXT NOT NULL, 
	member_id TEXT NOT NULL, 
	due DATETIME NOT NULL, 
	PRIMARY KEY (assignment_id, member_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "extensions" VALUES('c3744259f0e470c867656acb5160f88f','61666d0bfb81e73e1378758765caf6e4','2998-01-01 12:00:00.000000');
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	seed BIGINT NOT NULL, 
	cookie_secret TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES(1,1439477476642694154,'418ac742da2d1d2b4f584b1065817682311c64783ce9aef9f75a371066cfdda4');
CREATE TABLE links (
	learner TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	PRIMARY KEY (learner), 
	UNIQUE (digest)
);
INSERT INTO "links" VALUES('student-9a2fb1d8b3f5346766e655c0','bad1cfa8c898a1466fbea321a46a34eeeffe75835a22d2a318a3373210fecbca');
INSERT INTO "links" VALUES('student-4ea4edf0786b0ce4c02d2fa5','cf7501633e945536dcdd49e2d5eca42d0b0a7ad133b595db3a7d3ce0d9585f5d');
INSERT INTO "links" VALUES('anonymous-27209440f1efc524280fdb5e','ae21cf4b5a84c2dc8fc9c6d32d5146452bfa005afc372b7ae8c27a54fd605a12');
CREATE TABLE members (
	id TEXT NOT NULL, 
	class_id TEXT NOT NULL, 
	learner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	email TEXT NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (learner, class_id), 
	FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('779fcb48fb3cfa55c310ee658412f141','2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','student-9a2fb1d8b3f5346766e655c0','Student Óne','1','one@example.org');
INSERT INTO "members" VALUES('61666d0bfb81e73e1378758765caf6e4','2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','student-4ea4edf0786b0ce4c02d2fa5','Student Two','2','two@example.org');
INSERT INTO "members" VALUES('50a0e4882fd01e66840cfcbd92fc60e0','7ae271e789063cecf8643155bc2cbb83','student-9a2fb1d8b3f5346766e655c0','One','','one@example.org');
INSERT INTO "members" VALUES('4a0edaaaa710778c689339ff3886495e','2c8a9a6bc0c62ac8f5d2f4d2c5c1e929','anonymous-628e23b764218417c718fe2c','Student Three','','');
CREATE TABLE progress (
	learner TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	best_score DOUBLE, 
	hints_used INTEGER NOT NULL, 
	passed_at DATETIME, 
	gave_up_at DATETIME, 
	updated_at DATETIME NOT NULL, 
	notes TEXT NOT NULL, 
	PRIMARY KEY (learner, problem)
)
 WITHOUT ROWID

;
INSERT INTO "progress" VALUES('anonymous-27209440f1efc524280fdb5e','double',1,1.0,0,'2027-01-04 15:26:15.744504',NULL,'2027-01-04 15:26:15.752331','{"code":{"climbs":{},"mistake":null},"steps":{}}');
INSERT INTO "progress" VALUES('anonymous-27209440f1efc524280fdb5e','mse',2,1.0,3,'2027-01-04 15:26:15.738876',NULL,'2027-01-04 15:26:15.742654','{"code":{"climbs":{"mistake:other":{"level":2,"attempts":["396b447f06e1e72b"]}},"mistake":null},"steps":{"mean":{"climbs":{"step:mean":{"level":1,"attempts":[]}},"mistake":null,"attempts":1,"answer":"sum((y_i - p_i)^2) / n","latex":"\\frac{\\sum_{i=1}^{n} \\left(y_{i} - p_{i}\\right)^{2}}{n}"}}}');
INSERT INTO "progress" VALUES('anonymous-628e23b764218417c718fe2c','mse',1,0.0,2,NULL,NULL,'2027-01-04 15:26:15.609633','{"code":{"climbs":{"mistake:other":{"level":2,"attempts":["396b447f06e1e72b"]}},"mistake":{"key":"mistake:other","rungs":["Secret question.","Secret cause."]}},"steps":{}}');
INSERT INTO "progress" VALUES('student-4ea4edf0786b0ce4c02d2fa5','exam',1,1.0,0,'2027-01-04 15:26:15.795172',NULL,'2027-01-04 15:26:15.846909','{"code":{"climbs":{},"mistake":null},"steps":{}}');
INSERT INTO "progress" VALUES('student-4ea4edf0786b0ce4c02d2fa5','mse',1,0.0,2,NULL,NULL,'2027-01-04 15:26:15.594115','{"code":{"climbs":{"mistake:other":{"level":2,"attempts":["396b447f06e1e72b"]}},"mistake":{"key":"mistake:other","rungs":["Secret question.","Secret cause."]}},"steps":{}}');
INSERT INTO "progress" VALUES('student-9a2fb1d8b3f5346766e655c0','double',1,1.0,0,'2027-01-04 15:26:15.695520',NULL,'2027-01-04 15:26:15.719297','{"code":{"climbs":{},"mistake":null},"steps":{}}');
INSERT INTO "progress" VALUES('student-9a2fb1d8b3f5346766e655c0','exam',1,1.0,0,'2027-01-04 15:26:15.757480',NULL,'2027-01-04 15:26:15.839528','{"code":{"climbs":{},"mistake":null},"steps":{}}');
INSERT INTO "progress" VALUES('student-9a2fb1d8b3f5346766e655c0','mse',2,1.0,3,'2027-01-04 15:26:15.690841',NULL,'2027-01-04 15:26:15.692818','{"code":{"climbs":{"mistake:other":{"level":2,"attempts":["396b447f06e1e72b"]}},"mistake":null},"steps":{"mean":{"climbs":{"step:mean":{"level":1,"attempts":[]}},"mistake":null,"attempts":1,"answer":"sum((y_i - p_i)^2) / n","latex":"\\frac{\\sum_{i=1}^{n} \\left(y_{i} - p_{i}\\right)^{2}}{n}"}}}');
INSERT INTO "progress" VALUES('studentfour (104)','mse',1,1.0,0,'2027-01-04 15:26:15.832748',NULL,'2027-01-04 15:26:15.851660','{"code":{"climbs":{},"mistake":null},"steps":{}}');
CREATE TABLE sessions (
	digest TEXT NOT NULL, 
	key_name TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	PRIMARY KEY (digest), 
	FOREIGN KEY(key_name) REFERENCES api_keys (name)
);
INSERT INTO "sessions" VALUES('c2b724c7f270ee12552b3bc252fc2cf065b0dff1699a53778632964a2fb5ea35','lecturer','2999-01-01 00:00:00.000000');
CREATE TABLE submissions (
	number INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	learner TEXT NOT NULL, 
	problem TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	batch_id TEXT, 
	position INTEGER, 
	file TEXT, 
	student_id TEXT, 
	late BOOLEAN, 
	remarks JSON, 
	lease_until DOUBLE, 
	tries INTEGER DEFAULT '0' NOT NULL, 
	status TEXT, 
	score DOUBLE, 
	mistakes TEXT, 
	verdict TEXT, 
	code BLOB NOT NULL, 
	PRIMARY KEY (number), 
	UNIQUE (id), 
	FOREIGN KEY(batch_id) REFERENCES batches (id)
);
INSERT INTO "submissions" VALUES(1,'509c763604464ad774c06dbf6edbc4d4','student-9a2fb1d8b3f5346766e655c0','mse','2027-01-04 15:26:15.492314',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'failed',0.0,'other','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":false,"status":"failed","score":0.0,"summary":"0 of 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"failed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.375"},{"name":"random batches, size 2","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null}],"diagnoses":[{"id":"other","name":"other","message":"The errors are not squared."}],"counterexample":{"call":"mse(np.array([0.2]), np.array([0.9]))","expected":"0.49","got":"0.7"},"hint":{"level":1,"of":2,"text":"Secret question."},"error":null,"remarks":[],"stdout":"","id":"509c763604464ad774c06dbf6edbc4d4","learner":"student-9a2fb1d8b3f5346766e655c0","created_at":"2027-01-04T15:26:15.492314Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E206162732879202D2070292E6D65616E28290A');
INSERT INTO "submissions" VALUES(2,'44da665a1f366df232ebea4c235e01c4','student-4ea4edf0786b0ce4c02d2fa5','mse','2027-01-04 15:26:15.581224',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'failed',0.0,'other','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":false,"status":"failed","score":0.0,"summary":"0 of 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"failed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.375"},{"name":"random batches, size 2","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null}],"diagnoses":[{"id":"other","name":"other","message":"The errors are not squared."}],"counterexample":{"call":"mse(np.array([0.2]), np.array([0.9]))","expected":"0.49","got":"0.7"},"hint":{"level":1,"of":2,"text":"Secret question."},"error":null,"remarks":[],"stdout":"","id":"44da665a1f366df232ebea4c235e01c4","learner":"student-4ea4edf0786b0ce4c02d2fa5","created_at":"2027-01-04T15:26:15.581224Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E206162732879202D2070292E6D65616E28290A');
INSERT INTO "submissions" VALUES(3,'2171848e9aacb6a054229617a84ca000','anonymous-628e23b764218417c718fe2c','mse','2027-01-04 15:26:15.598137',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'failed',0.0,'other','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":false,"status":"failed","score":0.0,"summary":"0 of 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"failed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.375"},{"name":"random batches, size 2","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null}],"diagnoses":[{"id":"other","name":"other","message":"The errors are not squared."}],"counterexample":{"call":"mse(np.array([0.2]), np.array([0.9]))","expected":"0.49","got":"0.7"},"hint":{"level":1,"of":2,"text":"Secret question."},"error":null,"remarks":[],"stdout":"","id":"2171848e9aacb6a054229617a84ca000","learner":"anonymous-628e23b764218417c718fe2c","created_at":"2027-01-04T15:26:15.598137Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E206162732879202D2070292E6D65616E28290A');
INSERT INTO "submissions" VALUES(4,'1c249ce094b27872c50b0cc054f58591','anonymous-27209440f1efc524280fdb5e','mse','2027-01-04 15:26:15.613918',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'failed',0.0,'other','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":false,"status":"failed","score":0.0,"summary":"0 of 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"failed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.375"},{"name":"random batches, size 2","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"failed","message":"Your code did not do what this test expects.","call":null,"expected":null,"got":null}],"diagnoses":[{"id":"other","name":"other","message":"The errors are not squared."}],"counterexample":{"call":"mse(np.array([0.2]), np.array([0.9]))","expected":"0.49","got":"0.7"},"hint":{"level":1,"of":2,"text":"Secret question."},"error":null,"remarks":[],"stdout":"","id":"1c249ce094b27872c50b0cc054f58591","learner":"anonymous-27209440f1efc524280fdb5e","created_at":"2027-01-04T15:26:15.613918Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E206162732879202D2070292E6D65616E28290A');
INSERT INTO "submissions" VALUES(5,'3d18e3ded8c9a882927099713a691f88','student-9a2fb1d8b3f5346766e655c0','mse','2027-01-04 15:26:15.690841',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'passed',1.0,'','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"3d18e3ded8c9a882927099713a691f88","learner":"student-9a2fb1d8b3f5346766e655c0","created_at":"2027-01-04T15:26:15.690841Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E20282879202D207029202A2A2032292E6D65616E28290A');
INSERT INTO "submissions" VALUES(6,'003f64231e24ee5979934c3d20abede8','student-9a2fb1d8b3f5346766e655c0','double','2027-01-04 15:26:15.695520',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'passed',1.0,'','{"problem":"double","problem_version":"f12787c789b02b0b","passed":true,"status":"passed","score":1.0,"summary":"All 2 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"double(3)","expected":"6","got":"6"},{"name":"a negative number","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"003f64231e24ee5979934c3d20abede8","learner":"student-9a2fb1d8b3f5346766e655c0","created_at":"2027-01-04T15:26:15.695520Z","file":null}',X'64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
INSERT INTO "submissions" VALUES(7,'17859ad5ae4237e621348452ce32fbe6','anonymous-27209440f1efc524280fdb5e','mse','2027-01-04 15:26:15.738876',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'passed',1.0,'','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"17859ad5ae4237e621348452ce32fbe6","learner":"anonymous-27209440f1efc524280fdb5e","created_at":"2027-01-04T15:26:15.738876Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E20282879202D207029202A2A2032292E6D65616E28290A');
INSERT INTO "submissions" VALUES(8,'18ea8321e7ed8df05b7fdcacbe696d46','anonymous-27209440f1efc524280fdb5e','double','2027-01-04 15:26:15.744504',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,'passed',1.0,'','{"problem":"double","problem_version":"f12787c789b02b0b","passed":true,"status":"passed","score":1.0,"summary":"All 2 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"double(3)","expected":"6","got":"6"},{"name":"a negative number","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"18ea8321e7ed8df05b7fdcacbe696d46","learner":"anonymous-27209440f1efc524280fdb5e","created_at":"2027-01-04T15:26:15.744504Z","file":null}',X'64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
INSERT INTO "submissions" VALUES(9,'859939241338f989ee98381e23f5695e','student-9a2fb1d8b3f5346766e655c0','exam','2027-01-04 15:26:15.757480',NULL,100000,NULL,NULL,NULL,NULL,NULL,1,'passed',1.0,'','{"problem":"exam","problem_version":"03b4e3234d85293c","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"859939241338f989ee98381e23f5695e","learner":"student-9a2fb1d8b3f5346766e655c0","created_at":"2027-01-04T15:26:15.757480Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E20282879202D207029202A2A2032292E6D65616E28290A');
INSERT INTO "submissions" VALUES(10,'1d67c96fe7fe1ea8bdc7d1aea2c0db4c','student-4ea4edf0786b0ce4c02d2fa5','exam','2027-01-04 15:26:15.795172',NULL,100000,NULL,NULL,NULL,NULL,NULL,1,'passed',1.0,'','{"problem":"exam","problem_version":"03b4e3234d85293c","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":[],"stdout":"","id":"1d67c96fe7fe1ea8bdc7d1aea2c0db4c","learner":"student-4ea4edf0786b0ce4c02d2fa5","created_at":"2027-01-04T15:26:15.795172Z","file":null}',X'646566206D736528792C2070293A0A2020202072657475726E20282879202D207029202A2A2032292E6D65616E28290A');
INSERT INTO "submissions" VALUES(11,'f4d21424a457d5ae33740f5ef4218f63','studentfour (104)','mse','2027-01-04 15:26:15.832748','9756772efda6d82f7259f2b396d59ffe',0,'studentfour_104_9001_hw.ipynb','104',0,'["We skipped what only a notebook can run: `%matplotlib inline`."]',NULL,1,'passed',1.0,'','{"problem":"mse","problem_version":"055e4f40944ec92d","passed":true,"status":"passed","score":1.0,"summary":"All 5 tests passed.","tests":[{"name":"example 1","hidden":false,"status":"passed","message":"","call":"mse(np.array([1.0, 0.0]), np.array([0.5, 0.25]))","expected":"0.15625","got":"0.15625"},{"name":"random batches, size 2","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 5","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 20","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null},{"name":"random batches, size 100","hidden":true,"status":"passed","message":"","call":null,"expected":null,"got":null}],"diagnoses":[],"counterexample":null,"hint":null,"error":null,"remarks":["We skipped what only a notebook can run: `%matplotlib inline`."],"stdout":"","id":"f4d21424a457d5ae33740f5ef4218f63","learner":"studentfour (104)","created_at":"2027-01-04T15:26:15.832748Z","file":"studentfour_104_9001_hw.ipynb"}',X'2320E29480E29480204E6F7465626F6F6B2063656C6C203120E29480E294800A2320256D6174706C6F746C696220696E6C696E650A696D706F7274206E756D7079206173206E700A2320E29480E29480204E6F7465626F6F6B2063656C6C203220E29480E294800A646566206D736528792C2070293A0A2020202072657475726E20282879202D207029202A2A2032292E6D65616E28290A');
INSERT INTO "submissions" VALUES(12,'58f4bd652aec8de3f522ff786ffde237','Batch 0','double','2027-01-04 15:26:16.061680','b24794e2d4b55ff23471c9972f601f07',0,NULL,NULL,NULL,'[]',1.79907638206590414042e+09,1,NULL,NULL,NULL,NULL,X'696D706F72742074696D650A74696D652E736C65657028302E32290A64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
INSERT INTO "submissions" VALUES(13,'69e2f50c5699b2361875f37d03cd030f','Batch 1','double','2027-01-04 15:26:16.061708','b24794e2d4b55ff23471c9972f601f07',1,NULL,NULL,NULL,'[]',1.79907638206590414042e+09,1,NULL,NULL,NULL,NULL,X'696D706F72742074696D650A74696D652E736C65657028302E32290A64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
INSERT INTO "submissions" VALUES(14,'38430b5235a435ebefdd9335c82d0588','Batch 2','double','2027-01-04 15:26:16.061717','b24794e2d4b55ff23471c9972f601f07',2,NULL,NULL,NULL,'[]',1.79907638206590414042e+09,1,NULL,NULL,NULL,NULL,X'696D706F72742074696D650A74696D652E736C65657028302E32290A64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
INSERT INTO "submissions" VALUES(15,'b23bd7ccdbea49d17e9f63466e2b5a14','Batch 3','double','2027-01-04 15:26:16.061724','b24794e2d4b55ff23471c9972f601f07',3,NULL,NULL,NULL,'[]',1.79907638206590414042e+09,1,NULL,NULL,NULL,NULL,X'696D706F72742074696D650A74696D652E736C65657028302E32290A64656620646F75626C652878293A0A2020202072657475726E2078202B20780A');
CREATE INDEX submissions_by_learner ON submissions (learner, problem, number);
CREATE INDEX submissions_by_problem ON submissions (problem, number);
CREATE INDEX submissions_by_batch ON submissions (batch_id, position, lease_until) WHERE batch_id IS NOT NULL;
CREATE INDEX submissions_pending ON submissions (position, lease_until) WHERE lease_until IS NOT NULL;
CREATE INDEX ix_members_class_id ON members (class_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_assigned_problem ON assigned (problem);
COMMIT;
