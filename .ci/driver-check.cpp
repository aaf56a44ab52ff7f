// Uses each template of the C++ driver, so that compilers and linters look into it.
#include "driver.hpp"

#if __cplusplus >= 201402L
#include "recursive.hpp"

int factorial(int n) {
  auto from = CPJUDGE_RECURSIVE [&](CPJUDGE_THIS auto &&self, int i) -> int { return i > n ? 1 : i * self(i + 1); };
  return from(1);
}
#endif

struct Node {
  int val;
  Node *next;
  std::vector<Node *> children;
};

template <> struct cpjudge::Kind<Node> {
  static int index() { return 0; }
  template <class Visitor> static void visit(Node &node, Visitor &field) {
    field(node.val);
    field(node.next);
    field(node.children);
  }
};

template <class T> void echo(cpjudge::Driver &driver) {
  cpjudge::Argument<T> byValue(driver);
  cpjudge::Argument<std::vector<T> &> byReference(driver);
  driver.run([&] { return byValue.pass(); }, byReference);
  driver.run([&] { byReference.pass(); }, byReference, byReference);
}

void check() {
  cpjudge::Reader reader(1);
  reader.nextCase();
  cpjudge::Driver driver(reader);
  driver.readTable<Node>();
  echo<bool>(driver);
  echo<char>(driver);
  echo<short>(driver);
  echo<long long>(driver);
  echo<unsigned long long>(driver);
  echo<double>(driver);
  echo<std::string>(driver);
  echo<Node *>(driver);
  driver.run([] { return std::make_pair("text", Node()); });
  driver.finish();
}
