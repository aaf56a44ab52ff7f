// Reads the calls of a case and writes their results. Package method describes both.
//
// This goes before the solution, out of reach of its macros, and a generated main
// goes after it. It keeps to C++11, since the user's flags may ask for that.

#include <bits/stdc++.h>

namespace cpjudge {

template <bool condition> using If = typename std::enable_if<condition, int>::type;

// Overloads that take a Rank are tried from the highest down.
template <int n> struct Rank : Rank<n - 1> {};
template <> struct Rank<0> {};

// Kind is specialised for each of the plan's linked types.
template <class Node> struct Kind {
  static int index() { return -1; }
  template <class Visitor> static void visit(Node & /*node*/, Visitor & /*field*/) {}
};

// newNode makes do with the constructors that a source's own definition has.
// The node comes from new, since a solution may delete it.
template <class Node> auto newNode(Rank<4> /*rank*/) -> decltype(new Node()) { return new Node(); }
template <class Node> auto newNode(Rank<3> /*rank*/) -> decltype(new Node(0)) { return new Node(0); }
template <class Node> auto newNode(Rank<2> /*rank*/) -> decltype(new Node(0, {})) { return new Node(0, {}); }
template <class Node> auto newNode(Rank<1> /*rank*/) -> decltype(new Node(0, {}, {})) { return new Node(0, {}, {}); }
template <class Node> Node *newNode(Rank<0> /*rank*/) {
  return static_cast<Node *>(std::memset(::operator new(sizeof(Node)), 0, sizeof(Node)));
}

[[noreturn]] inline void fail(const char *reason) {
  std::cerr << "cpjudge: " << reason << '\n';
  std::abort();
}

// A Pile is a vector of plain values, which lasts as long as the process. With the library's
// containers in the place of Pile and Table, a method would take nearly twice as long to compile.
template <class T> class Pile {
 public:
  std::size_t size() const { return size_; }
  T operator[](std::size_t i) const { return items_[i]; }
  T pop() { return items_[--size_]; }

  void push(T item) {
    if (size_ == room_) {
      room_ = 2 * room_ + 16;
      T *const larger = new T[room_];
      for (std::size_t i = 0; i < size_; i++) larger[i] = items_[i];
      delete[] items_;
      items_ = larger;
    }
    items_[size_++] = item;
  }

 private:
  T *items_ = nullptr;
  std::size_t size_ = 0, room_ = 0;
};

// A Table has the nodes of one kind, by number. Some may have been deleted,
// so only those that a result leads to are ever looked into.
class Table : public Pile<void *> {
 public:
  struct Known {
    void *node;
    std::size_t number;
    std::size_t call; // the last that has reached it
  };

  // entry gives a new node the next number. A solution that returns no node does not pay for the index.
  Known &entry(void *node) {
    if (3 * size() >= 2 * slots_) grow();
    Known &known = slot(node);
    if (known.node == nullptr) {
      known = Known{node, size(), 0};
      push(node);
    }
    return known;
  }

 private:
  Known &slot(void *node) {
    std::size_t at = (std::uint64_t(reinterpret_cast<std::uintptr_t>(node)) * 0x9e3779b97f4a7c15U >> 32) % slots_;
    while (index_[at].node != nullptr && index_[at].node != node) at = (at + 1) % slots_;
    return index_[at];
  }

  void grow() {
    const Known *const old = index_;
    const std::size_t oldSlots = slots_;
    slots_ = 2 * size() + 16;
    index_ = new Known[slots_]();
    if (old == nullptr) {
      for (std::size_t i = 0; i < size(); i++) slot((*this)[i]) = Known{(*this)[i], i, 0};
      return;
    }
    for (std::size_t i = 0; i < oldSlots; i++) {
      if (old[i].node != nullptr) slot(old[i].node) = old[i];
    }
    delete[] old;
  }

  Known *index_ = nullptr; // a hash table
  std::size_t slots_ = 0;
};

// A Reader parses stdin as it comes, and keeps no copy. The judge has written it, so commas need no checking.
class Reader {
 public:
  explicit Reader(std::size_t kinds) : kinds_(kinds) {}

  Table *tables() { return tables_; }

  // nextCase forgets the last one's nodes, and reports whether there is another.
  bool nextCase() {
    tables_ = new Table[kinds_];
    return open();
  }

  // open enters the next list, and reports whether the case has one.
  bool open() {
    while (peek() != '[' && peek() != ';' && peek() != EOF) get();
    return get() == '[';
  }

  bool ended() { return peek() == EOF; }

  // more reports whether the list has another item.
  bool more() {
    if (peek() == ',') get();
    return peek() != ']' && peek() != EOF;
  }

  template <class Node> void readTable() {
    open();
    for (std::size_t row = 0; more(); row++) {
      open();
      Kind<Node>::visit(*node<Node>(row), *this);
      get();
    }
    get();
  }

  template <class T> void operator()(T &value) {
    more();
    read(value);
  }

 private:
  int peek() {
    if (at_ == end_) {
      at_ = 0;
      end_ = std::fread(&buffer_[0], 1, buffer_.size(), stdin);
    }
    return at_ == end_ ? EOF : static_cast<unsigned char>(buffer_[at_]);
  }

  int get() {
    const int c = peek();
    if (c != EOF) at_++;
    return c;
  }

  std::string word() {
    std::string text;
    while (peek() != ',' && peek() != ']' && peek() != EOF) text += static_cast<char>(get());
    return text;
  }

  template <class Node> Node *node(std::size_t number) {
    Table &table = tables_[Kind<Node>::index()];
    while (table.size() <= number) table.push(newNode<Node>(Rank<4>()));
    return static_cast<Node *>(table[number]);
  }

  template <class T, If<std::is_integral<T>::value> = 0> void read(T &value) {
    const bool negative = peek() == '-';
    if (negative) get();
    unsigned long long magnitude = 0;
    while (peek() >= '0' && peek() <= '9') magnitude = magnitude * 10 + (get() - '0');
    if (peek() != ',' && peek() != ']') fail("an argument is no integer");
    value = static_cast<T>(magnitude);
    if (negative) value = static_cast<T>(T(0) - T(magnitude - 1) - 1); // the least has no positive twin
  }

  void read(float &value) { value = std::strtof(word().c_str(), nullptr); }
  void read(double &value) { value = std::strtod(word().c_str(), nullptr); }
  void read(long double &value) { value = std::strtold(word().c_str(), nullptr); }

  void read(bool &value) {
    const std::string text = word();
    value = text == "true" || text == "1";
  }

  void read(char &value) {
    std::string text;
    read(text);
    value = text[0];
  }

  void read(std::string &value) {
    get();
    for (int c = get(); c != '"' && c != EOF; c = get()) {
      value += static_cast<char>(c == '\\' ? escaped() : c);
    }
  }

  // escaped reads what follows a backslash. Only control characters come as numbers.
  int escaped() {
    const int c = get();
    if (c != 'u') return c;
    std::string digits(4, '0');
    for (char &digit : digits) digit = static_cast<char>(get());
    return static_cast<int>(std::strtol(digits.c_str(), nullptr, 16));
  }

  template <class Node> void read(Node *&link) {
    if (peek() == 'n') {
      word();
      link = nullptr;
      return;
    }
    std::size_t number = 0;
    read(number);
    link = node<Node>(number);
  }

  template <class List, class Item = typename List::value_type> void read(List &list) {
    list.clear();
    open();
    while (more()) {
      Item item = Item();
      read(item);
      list.push_back(std::move(item));
    }
    get();
  }

  std::size_t kinds_;
  Table *tables_ = nullptr;
  std::string buffer_ = std::string(std::size_t(1) << 16, '\0');
  std::size_t at_ = 0, end_ = 0;
};

// A Writer gathers the results, since the solution may print between two calls.
class Writer {
 public:
  explicit Writer(Table *tables) : tables_(tables) {}

  void open() {
    separate();
    text_ += '[';
  }

  void close() { text_ += ']'; }

  template <class T> void operator()(const T &value) {
    separate();
    write(value, Rank<2>());
  }

  // writeRows writes each node that has been linked to since the last time. It loops, as a list may be long.
  void writeRows() {
    open();
    while (unwritten_.size() > 0) {
      const Unwritten next = unwritten_.pop();
      (this->*next.write)(next.node);
    }
    close();
    call_++;
  }

  void print() {
    text_ += "]\n";
    std::cout.flush();
    if (std::fwrite(text_.data(), 1, text_.size(), stdout) < text_.size() || std::fflush(stdout) != 0) {
      fail("the result cannot be written");
    }
  }

 private:
  struct Unwritten {
    void *node;
    void (Writer::*write)(void *);
  };

  void separate() {
    if (text_.back() != '[') text_ += ',';
  }

  template <class Node> void writeRow(void *node) {
    open();
    (*this)(static_cast<Node *>(node));
    Kind<Node>::visit(*static_cast<Node *>(node), *this);
    close();
  }

  void writeLink(int kind, Unwritten link) {
    Table::Known &entry = tables_[kind].entry(link.node);
    if (entry.call != call_) unwritten_.push(link);
    entry.call = call_;
    text_ += "\"\\u001e";
    write(kind, Rank<2>());
    text_ += ':';
    write(entry.number, Rank<2>());
    text_ += '"';
  }

  template <class T, If<std::is_integral<T>::value> = 0> void write(T value, Rank<2> /*rank*/) {
    const bool negative = value < T(1) && value != T(0);
    const std::size_t start = text_.size();
    do {
      text_ += static_cast<char>('0' + std::abs(static_cast<int>(value % 10)));
      value = static_cast<T>(value / 10);
    } while (value != 0);
    if (negative) text_ += '-';
    std::reverse(&text_[start], &text_[0] + text_.size());
  }

  template <class T, If<std::is_floating_point<T>::value> = 0> void write(T value, Rank<2> /*rank*/) {
    std::array<char, 32> digits{};
    const int length = std::snprintf(digits.data(), digits.size(), "%.17g", static_cast<double>(value));
    text_.append(digits.data(), length);
  }

  void write(std::nullptr_t /*value*/, Rank<2> /*rank*/) { text_ += "null"; }
  void write(bool value, Rank<2> /*rank*/) { text_ += value ? "true" : "false"; }
  void write(char value, Rank<2> rank) { write(std::string(1, value), rank); }
  void write(char *value, Rank<2> rank) { write(std::string(value), rank); }
  void write(const char *value, Rank<2> rank) { write(std::string(value), rank); }

  template <class Text, class = typename Text::traits_type, class = typename Text::value_type>
  void write(const Text &value, Rank<2> /*rank*/) {
    text_ += '"';
    for (const char c : value) {
      if (c == '"' || c == '\\') text_ += '\\';
      if (static_cast<unsigned char>(c) >= ' ') {
        text_ += c;
        continue;
      }
      text_ += c < 16 ? "\\u000" : "\\u001";
      text_ += "0123456789abcdef"[c % 16];
    }
    text_ += '"';
  }

  template <class First, class Second> void write(const std::pair<First, Second> &pair, Rank<2> /*rank*/) {
    open();
    (*this)(pair.first);
    (*this)(pair.second);
    close();
  }

  template <class T, If<std::is_class<T>::value> = 0> void write(T *link, Rank<2> rank) {
    using Node = typename std::remove_const<T>::type;
    if (link == nullptr) return write(nullptr, rank);
    if (Kind<Node>::index() < 0) return write(link, Rank<0>());
    writeLink(Kind<Node>::index(), Unwritten{const_cast<Node *>(link), &Writer::writeRow<Node>});
  }

  template <class List, class Item = typename List::value_type>
  auto write(const List &list, Rank<1> /*rank*/) -> decltype(void(list.begin())) {
    open();
    for (const Item &item : list) (*this)(item);
    close();
  }

  // A public helper of a class may return anything, and must still compile.
  template <class T> void write(const T & /*value*/, Rank<0> /*rank*/) {
    text_ += R"("\u001e!the result has a type that is no value of the site's")";
  }

  Table *tables_;
  Pile<Unwritten> unwritten_;
  std::size_t call_ = 1;
  std::string text_ = "\036cpjudge-result [";
};

// A Driver takes one case through its calls.
class Driver {
 public:
  explicit Driver(Reader &in) : in_(in), out_(in.tables()) {}

  template <class Node> void readTable() { in_.readTable<Node>(); }

  // nextCall reads up to the arguments, and reports whether there is a call.
  bool nextCall() {
    if (!in_.open()) return false;
    in_(function_);
    in_(observed_);
    given_ = 0;
    return true;
  }

  int function() const { return function_; }
  int given() const { return given_; }

  // readArgument reports whether it is the one to write back. One with a default value may be missing.
  template <class T> bool readArgument(T &value) {
    if (!in_.more()) return false;
    in_(value);
    return given_++ == observed_;
  }

  // run makes a call, and writes its item.
  template <class Call, class... Arguments> void run(Call call, const Arguments &...arguments) {
    out_.open();
    writeResult(call, std::is_void<decltype(call())>());
    writeObserved(arguments...);
    out_.writeRows();
    out_.close();
  }

  void finish() { out_.print(); }

 private:
  template <class Call> void writeResult(Call &call, std::false_type /*isVoid*/) { out_(call()); }
  template <class Call> void writeResult(Call &call, std::true_type /*isVoid*/) {
    call();
    out_(nullptr);
  }

  void writeObserved() { out_(nullptr); }
  template <class First, class... Rest> void writeObserved(const First &first, const Rest &...rest) {
    if (first.observed()) return out_(first.value());
    writeObserved(rest...);
  }

  Reader &in_;
  Writer out_;
  int function_ = 0, observed_ = -1, given_ = 0;
};

// An Argument is read and kept for a parameter of the type Param.
template <class Param> class Argument {
  using Value = typename std::decay<Param>::type;

 public:
  explicit Argument(Driver &driver) : value_(), observed_(driver.readArgument(value_)) {}

  bool observed() const { return observed_; }
  const Value &value() const { return value_; }
  Param pass() { return pass(std::is_reference<Param>()); }

 private:
  Param pass(std::true_type /*isReference*/) { return static_cast<Param>(value_); }
  // What a method does to its own copy must not count as done to the argument.
  Param pass(std::false_type /*isReference*/) { return observed_ ? Value(value_) : Value(std::move(value_)); }

  Value value_;
  bool observed_;
};

} // namespace cpjudge
