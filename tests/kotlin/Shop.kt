package shop

val orders = ArrayList<LongArray>()
val recent = HashMap<Int, MutableList<Int>>()

inline fun record(size: Int) {
  orders.add(LongArray(size))
}

inline fun misuse(size: Int) = java.lang.String(ByteArray(size))

fun remember(key: Int) {
  val list = recent.getOrPut(key) { ArrayList() }
  list += key
  if (list.size > 5) list.removeAt(0) // The bound.
}

fun main() {
  val numbers = listOf(3, 1, 2)
  val arrays = numbers.map { // The library's call.
    IntArray(it) // The lambda.
  }
  record(arrays.size) // The user's call.
  numbers.sortedBy {
    numbers.map { it + 1 }.size // The copied class.
  }
  numbers.associateBy { it } // The JDK's objects.
  misuse(numbers.size) // The misuse.
  remember(1)
}

fun underLock(lock: java.util.concurrent.locks.Lock, task: Runnable) = holding(lock) { task.run() }

inline fun holding(lock: java.util.concurrent.locks.Lock, action: () -> Unit) {
  lock.lock()
  try {
    action()
  } finally {
    lock.unlock()
  }
}
