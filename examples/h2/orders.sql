-- A shop's orders, for H2's own RunScript tool: the same day's work, over and over.
CREATE TABLE orders(id INT PRIMARY KEY, customer VARCHAR(20), placed TIMESTAMP, total DECIMAL(10, 2));
SET OPTIMIZE_REUSE_RESULTS 0;

CREATE VIEW one_day AS
SELECT x, 'customer ' || MOD(x, 500), DATEADD(MINUTE, x, TIMESTAMP '2024-01-01 00:00:00'), MOD(x, 977)
FROM SYSTEM_RANGE(1, 5000);

INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
INSERT INTO orders SELECT * FROM one_day; DELETE FROM orders;
