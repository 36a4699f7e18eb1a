-- A shop's orders, for H2's own RunScript tool.
CREATE TABLE orders(id INT PRIMARY KEY, customer VARCHAR(20), placed TIMESTAMP, total DECIMAL(10, 2));
CREATE INDEX by_customer ON orders(customer);

INSERT INTO orders
SELECT x, 'customer ' || MOD(x, 500), DATEADD(MINUTE, x, TIMESTAMP '2024-01-01 00:00:00'), MOD(x, 977)
FROM SYSTEM_RANGE(1, 50000);

UPDATE orders SET placed = DATEADD(HOUR, 1, placed) WHERE total > 500;
SELECT customer, COUNT(*), SUM(total), MAX(DATEADD(DAY, 3, placed)) FROM orders GROUP BY customer;
DROP TABLE orders;
